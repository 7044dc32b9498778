"""The positions that speed is measured on."""

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

# With depths that give each between 100 and 200 million leaves.
PERFT = [
    (START, 6),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
]

# Main lines of eight common openings, about fifteen moves in.
MIDDLEGAMES = [
    "r1b2rk1/2q1bppp/2np1n2/1p2p3/p2PP3/1N2BN1P/PPB2PP1/R2QR1K1 w - - 0 16",
    "r2qnrk1/3nbppp/3pb3/p3p1P1/1p2PP2/1N2B3/PPPQN2P/2KR1B1R w - - 0 15",
    "r1bq1rk1/pppn2bp/3p2n1/2PPp1p1/4Pp2/2N2P2/PP2BBPP/2RQNRK1 b - - 0 14",
    "r1b1rnk1/1p2qppp/2p5/p2p4/1P1Pn3/P1NBPN2/2Q2PPP/1R3RK1 b - - 0 14",
    "r1bq1rk1/3n1ppp/4p3/p2pP3/Np1Q1P1P/7R/PPP3P1/2KR1B2 w - - 0 16",
    "rn3rk1/pp2ppb1/6pp/8/3PP1b1/4BN2/q3BPPP/1R1Q1RK1 b - - 1 14",
    "r2q1rk1/pp1nbpp1/4pn1p/2p4P/3PN3/3Q1N2/PPPB1PP1/1K1R3R w - - 0 15",
    "rq1r2k1/1b1nbppp/pp1ppn2/8/P1PQP3/1PN3P1/1B1N1PBP/R2R2K1 b - - 0 14",
]
