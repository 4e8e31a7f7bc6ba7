"""What bones and stars buy, and the page that sells it and shows the trophies."""
