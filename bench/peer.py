"""The usual stack: a base64 PNG of the canvas, shrunk by Pillow and classified by scikit-learn."""

import base64
import io

import numpy as np
from fastapi import FastAPI
from PIL import Image
from pydantic import BaseModel
from sklearn.datasets import load_digits
from sklearn.neural_network import MLPClassifier

app = FastAPI()
classifier = MLPClassifier(max_iter=400, random_state=0).fit(*load_digits(return_X_y=True))


class Canvas(BaseModel):
    image: str


# async, because that is faster here than FastAPI's thread pool, and the peer should be at its best.
@app.post("/predict")
async def predict(canvas: Canvas):
    picture = Image.open(io.BytesIO(base64.b64decode(canvas.image.partition(",")[2])))
    pixels = (255 - np.asarray(picture.convert("L").resize((8, 8)))) / 16
    outputs = classifier.predict_proba(pixels.reshape(1, 64))[0]
    return {"digit": int(outputs.argmax()), "outputs": outputs.tolist()}
