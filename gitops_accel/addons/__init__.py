"""Software that several accelerators share."""

# Where a device plugin registers with the kubelet.
SOCKET_FOLDER = "/var/lib/kubelet/device-plugins"
