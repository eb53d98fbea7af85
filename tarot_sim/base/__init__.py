"""What every layer needs, with no tarot in it: language, errors, files and checks of options."""
