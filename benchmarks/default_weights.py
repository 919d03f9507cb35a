from redraft.engine import Settings

HAND_SET = {
    "CoherentP": -0.2,
    "SampleCount": -0.05,
    "Count": 0.05,
    "MaxLexFgivenE": -0.1,
    "MaxLexEgivenF": -0.1,
    "SingletonF": -0.01,
    "SingletonFE": -0.05,
    "PostEditSupport": 0.05,
    "Glue": -0.03,
    "PassThrough": -0.5,
    "PassThroughName": 0.3,
    "WordPenalty": -1.0,
    "LanguageModel": 0.25,
    "LanguageModelOOV": -0.1,
    "Workspace.LanguageModel": 0.1,
    "Document.LanguageModel": 0.05,
    "Newest": 0.05,
    "Rejected": -0.05,
    "Match.Close": 3,
    "Corrected": 6,
}
PARTS = ("adaptive_lm", "corrections", "scopes", "size_bins", "matches", "online_weights")
SLIDES = Settings(**dict.fromkeys(PARTS, False))
