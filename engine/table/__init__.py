"""What board games share on screen: the room, the cat's seat and the show of phases."""
