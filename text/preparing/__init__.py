"""Sentences, pairs and terms as the aligner and the decoder take them."""
