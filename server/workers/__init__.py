"""Several processes behind one port, each a replica of the server."""
