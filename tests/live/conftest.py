import sys

collect_ignore_glob = ["test_*.py"] * (sys.platform == "win32")
