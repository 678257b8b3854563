"""What admission makes of a valid object: ValidatingAdmissionPolicies and Pod Security."""
