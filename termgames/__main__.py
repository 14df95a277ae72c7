import sys

from termgames.cli.main import main

sys.exit(main())
