"""Files to translate, which `opening` opens so that they can be written back."""
