"""The kinds that make up an admission policy."""

POLICY = "admissionregistration.k8s.io/ValidatingAdmissionPolicy"
BINDING = f"{POLICY}Binding"
