"""`python -m redraft.cli`, for where no `redraft` script is installed."""

from redraft.cli.main import main

main()
