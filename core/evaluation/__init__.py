"""Running a file of questions, and scoring the answers."""
