"""An LLM behind the OpenAI chat API: what it is asked, how, and what is made of its answer."""
