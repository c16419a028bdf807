//! Which addresses a webhook may reach.

use ipnet::{Ipv4Net, Ipv6Net};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use url::{Host, Url};

const fn v4([a, b, c]: [u8; 3], bits: u8) -> Ipv4Net {
    Ipv4Net::new_assert(Ipv4Addr::new(a, b, c, 0), bits)
}

const fn v6([a, b]: [u16; 2], bits: u8) -> Ipv6Net {
    Ipv6Net::new_assert(Ipv6Addr::new(a, b, 0, 0, 0, 0, 0, 0), bits)
}

const SPECIAL_V4: [Ipv4Net; 14] = [
    v4([0, 0, 0], 8),       // This network
    v4([10, 0, 0], 8),      // Private
    v4([100, 64, 0], 10),   // Carrier-grade NAT
    v4([127, 0, 0], 8),     // Loopback
    v4([169, 254, 0], 16),  // Link-local, with the clouds' metadata services
    v4([172, 16, 0], 12),   // Private
    v4([192, 0, 0], 24),    // Protocol assignments
    v4([192, 0, 2], 24),    // Documentation
    v4([192, 88, 99], 24),  // 6to4 relays
    v4([192, 168, 0], 16),  // Private
    v4([198, 18, 0], 15),   // Benchmarking
    v4([198, 51, 100], 24), // Documentation
    v4([203, 0, 113], 24),  // Documentation
    v4([224, 0, 0], 3),     // Multicast, reserved and broadcast
];
/// In a public range, but inside Azure it is the host's own agent.
const AZURE_PLATFORM: Ipv4Addr = Ipv4Addr::new(168, 63, 129, 16);

const GLOBAL_UNICAST: Ipv6Net = v6([0x2000, 0], 3);
const SPECIAL_V6: [Ipv6Net; 4] = [
    v6([0x2001, 0], 23),     // Protocol assignments, Teredo among them
    v6([0x2001, 0xdb8], 32), // Documentation
    v6([0x2002, 0], 16),     // 6to4
    v6([0x3fff, 0], 20),     // Documentation
];
/// These stand for the IPv4 address in their last four bytes.
const NAT64: Ipv6Net = v6([0x64, 0xff9b], 96);

pub fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => address != AZURE_PLATFORM && !SPECIAL_V4.iter().any(|net| net.contains(&address)),
        IpAddr::V6(address) if NAT64.contains(&address) => {
            is_public(Ipv4Addr::from_bits(address.to_bits() as u32).into())
        }
        IpAddr::V6(address) => {
            GLOBAL_UNICAST.contains(&address) && !SPECIAL_V6.iter().any(|net| net.contains(&address))
        }
    }
}

/// Fails with the URL's host if that is an address which `allowed` (usually `is_public`) refuses.
/// A name passes: it can only be judged when it is resolved.
pub fn check_literal(url: &Url, allowed: fn(IpAddr) -> bool) -> Result<(), IpAddr> {
    let address = match url.host() {
        Some(Host::Ipv4(address)) => address.into(),
        Some(Host::Ipv6(address)) => address.into(),
        Some(Host::Domain(_)) | None => return Ok(()),
    };
    if allowed(address) { Ok(()) } else { Err(address) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(host: &str) -> bool {
        check_literal(&Url::parse(&format!("https://{host}/hook")).unwrap(), is_public).is_ok()
    }

    #[test]
    fn inner_addresses_are_refused_in_every_spelling() {
        let hosts = "127.0.0.1 127.1 2130706433 0x7f.1 0177.0.0.1 127.0.0.1. １２７.0.0.1 0 10.1.2.3 100.100.100.200 \
            169.254.169.254 168.63.129.16 172.16.0.0 172.31.255.255 192.168.1.1 192.0.0.192 198.19.0.1 224.0.0.1 \
            255.255.255.255 user@10.0.0.1:8080 [::] [::1] [::127.0.0.1] [::ffff:127.0.0.1] [::ffff:a00:1] [fe80::1] \
            [fd00:ec2::254] [fec0::1] [ff02::1] [64:ff9b::10.0.0.1] [64:ff9b:1::1] [2002:7f00:1::] [2001::1] [2001:db8::1]";
        for host in hosts.split(' ') {
            assert!(!passes(host), "{host}");
        }
    }

    #[test]
    fn their_public_neighbours_and_names_pass() {
        let hosts = "9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255 \
            [2606:4700::1] [2001:4860::1] [::ffff:11.0.0.1] [64:ff9b::11.0.0.1] shop.example";
        for host in hosts.split(' ') {
            assert!(passes(host), "{host}");
        }
    }
}
