"""Helm values, against what the chart reads."""
