"""What a home keeps: the database, the files, and the news of a run for its readers."""
