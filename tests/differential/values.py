"""What a mutation may put in a field: values at and just past the limits that Kubernetes uses."""

NUMBERS = [
    -2, -1, -1, 0, 0, 1, 2, 10, 100, 101, 255, 256, 511, 512, 599, 600, 601, 1000, 1001, 3600, 65535, 65536, 86400,
    86401, 100000, 100001, 1000000000, 1000000001, 2**31 - 1, 2**31, 2**32, 2**32 + 1, -(2**31),
]  # fmt: skip
NAMES = [
    "other", "Upper", "under_score", "-lead", "trail-", "a.b", "a..b", "a--b", "1st", "123", "two words", " lead",
    "trail ", " ", "a/b", "a:b", "a=b", "a%b", "a,b", "*", ".", "..", "..a", "naïve", "system-x", "None",
]  # fmt: skip
LENGTHS = [15, 16, 52, 53, 63, 64, 128, 129, 253, 254, 257]
KEYS = [
    "", "other", "Upper_Case.1", "-lead", "trail-", "two words", "a/b/c", "/a", "a/", "Example.com/a", "example.com/a",
    "a:b", "..", ".", "..a", "k" * 63, "k" * 64, "k" * 254, "example.com/" + "k" * 64, "kubernetes.io/other",
]  # fmt: skip
RESOURCES = [
    "cpu", "memory", "storage", "ephemeral-storage", "pods", "gpu", "hugepages-2Mi", "hugepages-x", "requests.cpu",
    "limits.memory", "example.com/device", "requests.example.com/device", "count/pods",
]  # fmt: skip
PATHS = ["/", "/abs", "rel/path", "../up", "/a/../b", "a/..", "a//b", "/a//b", "/a/./b", "/a%2fb", "/a/*", "c:\\a"]
ADDRESSES = [
    "192.0.2.1", "192.0.2.256", "192.0.02.1", "0.0.0.0", "127.0.0.1", "169.254.1.1", "224.0.0.1", "2001:db8::1",
    "::ffff:192.0.2.1", "192.0.2.0/24", "192.0.2.1/24", "192.0.2.0/33", "2001:db8::/64", "example.com", "example.com.",
    "*.example.com", "a.*.example.com", "example.com:80", "https://example.com",
]  # fmt: skip
QUANTITIES = [0, "0", -1, "-1Mi", "1m", "500m", 0.5, 1, 3, "1Ki", "3Mi", "1000Gi", 1000, "1e3", "1n"]
INT_OR_STRING = [
    -1,
    0,
    1,
    101,
    65535,
    65536,
    "0%",
    "1%",
    "100%",
    "101%",
    "-1%",
    "1.5%",
    "80",
    "",
    "http",
    "HTTP",
    "a--b",
]
BYTES = ["", "e30=", "bm90IGpzb24=", "W10="]
TIMES = ["2024-01-01T00:00:00Z"]
WRONG_TYPES = ["text", "1", "true", 1, 1.5, True, ["item"], [{}], {"key": "value"}, "1Gb", 2**63]

BY_FORM = {
    "boolean": [True, False],
    "int32": NUMBERS,
    "int64": NUMBERS,
    "number": NUMBERS,
    "quantity": QUANTITIES,
    "int-or-string": INT_OR_STRING,
    "bytes": BYTES,
    "time": TIMES,
    "micro-time": ["2024-01-01T00:00:00.000000Z"],
}
