"""Pages, books and subtitles."""
