import sys

# Windows has rooms only on the network.
collect_ignore = ["test_processes.py", "test_rooms.py", "test_referee.py", "test_watching.py"]
collect_ignore *= sys.platform == "win32"
