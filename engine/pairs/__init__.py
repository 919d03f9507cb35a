"""Many language pairs on one store: what each is made of, and which are in memory."""
