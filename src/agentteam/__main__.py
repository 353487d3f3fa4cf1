import sys

from agentteam.cli.main import main

sys.exit(main())
