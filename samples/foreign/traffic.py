"""Prints the made-up packets that are in Sniffnet.tst's traffic.pcap."""

import socket
import struct
import sys

START = 1_577_934_245  # 2020-01-02 03:04:05 UTC
TCP, UDP = 6, 17
ETHERNET = bytes.fromhex("020000000002 020000000001 0800")
# Every address is one that is kept for documentation.
CLIENT = "192.0.2.10"
# The server, its protocol and port, the packets in each second, and the bytes of data in each.
# No two totals are equal, as sniffnet would list such rows in any order.
FLOWS = [
    ("198.51.100.7", TCP, 443, [9, 2, 12], 900),
    ("203.0.113.25", TCP, 22, [3, 1, 4], 300),
    ("198.51.100.53", UDP, 53, [2, 1, 0], 40),
]


def frame(server, protocol, port, size):
    ports = struct.pack("!HH", 50_000 + port, port)
    if protocol == TCP:
        header = ports + struct.pack("!IIBBHHH", 1, 1, 0x50, 0x18, 1024, 0, 0)
    else:
        header = ports + struct.pack("!HH", 8 + size, 0)
    ip = struct.pack("!BBHHHBBH", 0x45, 0, 20 + len(header) + size, 0, 0, 64, protocol, 0)
    addresses = socket.inet_aton(CLIENT) + socket.inet_aton(server)
    return ETHERNET + ip + addresses + header + bytes(size)


out = sys.stdout.buffer
out.write(struct.pack("<IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, 65_535, 1))
for second in range(3):
    microsecond = 0
    for server, protocol, port, counts, size in FLOWS:
        data = frame(server, protocol, port, size)
        for _ in range(counts[second]):
            microsecond += 1000
            out.write(struct.pack("<IIII", START + second, microsecond, len(data), len(data)) + data)
