"""Admission, token buckets and quotas."""
