"""OmegaGo. anatomy.py has its shapes, coat.py its paint, and model.py its parts."""
