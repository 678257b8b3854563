"""Compile and check accelerator configuration for Kubernetes, offline."""

__version__ = "0.1.0"
