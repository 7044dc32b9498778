import pytest

from bench.memory import huge_share


def mapping(resident_mb, transparent_mb=0, explicit_mb=0):
    return (
        "7f0000000000-7f0100000000 rw-p 00000000 00:00 0\n"
        f"Rss: {resident_mb * 1024} kB\n"
        f"AnonHugePages: {transparent_mb * 1024} kB\n"
        f"Private_Hugetlb: {explicit_mb * 1024} kB\n"
    )


@pytest.mark.parametrize(
    ("table", "share"),
    [(mapping(100), 0), (mapping(100, transparent_mb=60), 0.6), (mapping(0, explicit_mb=100), 1)],
)
def test_only_the_table_counts_towards_its_share_of_huge_pages(table, share):
    other = mapping(8, transparent_mb=8)
    assert huge_share(other + table + other, 100) == share
