"""Decides what trains when: jobs, limits, sweeps, and the use of stored models."""
