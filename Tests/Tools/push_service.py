"""A push service and its one device, on loopback. It checks each message as RFC 8292 and RFC 8291 say, and logs it."""
import json
import os
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

CURVE = ec.SECP256R1()
KEY, SECRET = ec.generate_private_key(CURVE), os.urandom(16)
PUBLIC = KEY.public_key().public_bytes(serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)


def decoded(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")


def claims(authorization: str) -> dict:
    parts = dict(part.strip().split("=", 1) for part in authorization.removeprefix("vapid ").split(","))
    signed, _, signature = parts["t"].rpartition(".")
    r, s = (int.from_bytes(half, "big") for half in (decoded(signature)[:32], decoded(signature)[32:]))
    sender = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decoded(parts["k"]))
    sender.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
    return {**json.loads(decoded(signed.split(".")[1])), "server_key": parts["k"]}


def decrypted(body: bytes) -> dict:
    salt, sender, sealed = body[:16], body[21:86], body[86:]
    shared = KEY.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender))
    material = HKDF(hashes.SHA256(), 32, SECRET, b"WebPush: info\0" + PUBLIC + sender).derive(shared)
    key = HKDF(hashes.SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
    nonce = HKDF(hashes.SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
    record = AESGCM(key).decrypt(nonce, sealed, None)
    assert record[-1] == 2 and len(body) <= 4096
    return json.loads(record[:-1])


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        message = decrypted(self.rfile.read(int(self.headers["Content-Length"])))
        sender = claims(self.headers["Authorization"])
        assert sender["aud"] == origin and 0 < sender["exp"] - time.time() <= 86400 and int(self.headers["TTL"]) >= 0
        with open("pushed.jsonl", "a") as log:
            print(json.dumps({"path": self.path, "message": message, **sender}), file=log)
        self.send_response(410 if self.path == "/gone" else 201)
        self.end_headers()


server = HTTPServer(("127.0.0.1", 0), Handler)
origin = f"http://127.0.0.1:{server.server_port}"
keys = {name: urlsafe_b64encode(value).decode().rstrip("=") for name, value in (("p256dh", PUBLIC), ("auth", SECRET))}
open("pushed.jsonl", "w").close()
print(json.dumps({"origin": origin, "keys": keys}), flush=True)
server.serve_forever()
