"""The journey on screen: talk, mirrors, the journal and the ending."""
