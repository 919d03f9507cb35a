"""What agencies send and expect back: the packages of their tools, and tables for a reviewer."""
