"""What the scripts of a site do, learnt from the recorded steps and written as page variables."""
