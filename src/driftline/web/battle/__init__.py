"""A battle in words and pictures, as far as its page and the command line share them."""
