"""Internal. Each module here is the command of its name.

Its docstring is its help, with a summary on the first line. It has `add_arguments(parser)`, and
`run(arguments, console)`, which returns the exit status. Every command is given `--json`.
"""
