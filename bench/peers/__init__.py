"""What runs in the process of each peer. A module has a function for each job that it can do."""
