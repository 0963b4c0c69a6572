// Shows the simulated display on the page.
import { fromHex } from './bytes.js';

const WIDTH = 128;
const HEIGHT = 64;
const MARGIN = 8;

// A canvas that is scaled so that each of its pixels covers a whole number of the device's.
export class Screen {
  constructor(canvas) {
    this.context = canvas.getContext('2d');
    this.image = this.context.createImageData(WIDTH, HEIGHT);
    const fit = () => {
      const room = (canvas.parentElement.clientWidth - MARGIN) * devicePixelRatio;
      const scale = Math.max(Math.floor(room / WIDTH), 1);
      canvas.style.width = `${(WIDTH * scale) / devicePixelRatio}px`;
    };
    addEventListener('resize', fit);
    fit();
  }

  // Draw a frame. `pixels` is hex: eight pages of 128 columns, the top pixel in the lowest bit.
  show(pixels, contrast) {
    const lit = [200, 232, 255, 255 * Math.min(0.35 + contrast / 200, 1)];
    this.image.data.fill(0);
    for (const [at, column] of fromHex(pixels).subarray(0, (WIDTH * HEIGHT) / 8).entries()) {
      for (let bit = 0; bit < 8; bit++) {
        const y = 8 * Math.floor(at / WIDTH) + bit;
        if ((column >> bit) & 1) this.image.data.set(lit, 4 * (y * WIDTH + (at % WIDTH)));
      }
    }
    this.context.putImageData(this.image, 0, 0);
  }
}
