"""Makes a book of maps on imagery: 36 by 24 inch sheets of parcels over a JPEG, as ArcGIS Pro exports them."""
import io
import random
from pathlib import Path

from PIL import Image, ImageChops

POINTS, PIXELS = (2592, 1728), (3456, 2304)


def aerial_picture(choose: random.Random) -> bytes:
    """Fields, then tree crowns, then grain, each a finer noise than the last."""
    picture = Image.new("RGB", PIXELS, (118, 132, 104))
    for side, strength in ((160, 60), (20, 36), (5, 18), (2, 8)):
        size = PIXELS[0] // side, PIXELS[1] // side
        noise = Image.frombytes("RGB", size, choose.randbytes(3 * size[0] * size[1]))
        layer = noise.point([value * strength // 256 for value in range(256)] * 3).resize(PIXELS, Image.BICUBIC)
        picture = ImageChops.add(picture, layer, offset=-strength // 2)
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


def parcels(choose: random.Random) -> bytes:
    lots = [(x, y) for x in range(40, POINTS[0] - 100, 90) for y in range(40, POINTS[1] - 100, 110)]
    return "".join(f"{x} {y} 84 {choose.randint(70, 104)} re S BT {x + 9} {y + 9} Td ({number}) Tj ET\n"
                   for number, (x, y) in enumerate(lots, 100)).encode()


def sheet(seed: int) -> bytes:
    def stream(entries: bytes, data: bytes) -> bytes:
        return b"<< %b /Length %d >>\nstream\n%b\nendstream" % (entries, len(data), data)

    choose = random.Random(seed)
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 %d %d] /Contents 4 0 R /Resources << /XObject << /I 5 0 R >> "
        b"/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>" % POINTS,
        stream(b"", b"q %d 0 0 %d 0 0 cm /I Do Q 1 1 0 RG 1 g BT /F 9 Tf ET\n" % POINTS + parcels(choose)),
        stream(b"/Subtype /Image /Width %d /Height %d /BitsPerComponent 8 /ColorSpace /DeviceRGB /Filter /DCTDecode"
               % PIXELS, aerial_picture(choose)),
    ]
    file, table = b"%PDF-1.7\n", b"xref\n0 6\n0000000000 65535 f \n"
    for number, source in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%b\nendobj\n" % (number, source)
    return file + table + b"trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n" % len(file)


def write_imagery_book(folder: Path, sheets: int = 4) -> Path:
    folder.mkdir()
    for number in range(1, sheets + 1):
        (folder / f"A{number}.pdf").write_bytes(sheet(number))
    return folder
