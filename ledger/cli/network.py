"""This computer's address on the local network, for phones that cannot look up its name."""

from ipaddress import IPv4Address

import ifaddr

# Adapters of virtual machines, containers and VPNs, as Linux, macOS and Windows name them.
_VIRTUAL = ("docker", "br-", "veth", "vir", "vmnet", "vmware", "vbox", "hyper-v", "tun", "utun", "tap", "wg")


def local_addresses() -> list[str]:
    """The likeliest first: a real adapter before a virtual one, and a home router's range before others."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for address in (IPv4Address(one.ip) for one in adapter.ips if one.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                found.append((virtual, not address.is_private, address.packed[0] != 192, str(address)))
    return [address for *_, address in sorted(found)]
