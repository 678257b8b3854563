"""The flows behind the commands, a folder for each, and the list of what takes part in them."""
