"""Runs KataGo's networks without KataGo. Start with model.py, which turns a file into ONNX."""
