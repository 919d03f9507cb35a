"""How much work a job is: its words, by how nearly the memory already has their segments."""
