"""One question at a time, answered with its working. The commands and the People page both show these answers."""
