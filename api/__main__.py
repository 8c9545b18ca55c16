"""`python -m puzzlesat`, for when the command is not on the PATH."""

from .cli.main import main

main()
