"""The `antikva` command. Each branch imports only what it needs, so that it starts quickly."""

import sys

USAGE = """\
usage: antikva COMMAND [--help]

  serve       start Antikva and open it in the browser
  worker      run background jobs for a server on PostgreSQL and Redis
  owner-link  print a one-time link that creates the owner, or sets the owner's password
  backup      put everything in one archive
  restore     take everything from such an archive
  normalize   put a file into modern spelling
  train       make a model from pairs of original and normalized text
  evaluate    score a model on such pairs

Django's own commands, such as check and migrate, work too."""


def main() -> int:
    from antikva import engine_commands

    argv = sys.argv[1:]
    if not argv or argv[0] in ("-h", "--help"):
        print(USAGE)
        return 0
    if argv[0] in engine_commands.COMMANDS:
        return engine_commands.main(argv)
    from antikva import web_commands

    web_commands.main(argv)
    return 0
