"""One folder per accelerator; `core/accelerator.py` says what it holds."""
