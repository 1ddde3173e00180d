"""Files to frames: `sheet` is the public class, and each format has one reader."""
