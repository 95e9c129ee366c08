"""The table's vocabulary, as the two families of Hugging Face tokenizers show it."""

from . import table

PRINTABLE = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
SHIFTED = [byte for byte in range(256) if byte not in PRINTABLE]


class ByteLevel:
    def encode(self, text, add_specials):
        return table.encode(text)

    def decode(self, ids):
        return table.decode(ids)

    def spelling(self, number):
        piece = table.PIECES[number]
        return "".join(chr(byte if byte in PRINTABLE else 256 + SHIFTED.index(byte)) for byte in piece)


class SentencePiece:
    """Puts a space before a text and takes it off again, so a token decoded alone loses its own."""

    def encode(self, text, add_specials):
        return [table.ID[table.START]] * add_specials + table.encode(text if text[:1] == "<" else " " + text)

    def decode(self, ids):
        return table.decode(ids).removeprefix(" ")

    def spelling(self, number):
        piece = table.PIECES[number]
        return piece.decode().replace(" ", "▁") if piece.isascii() else "".join(f"<0x{n:02X}>" for n in piece)
