package course.pessimistic.locks;

import java.sql.ResultSet;
import java.sql.SQLException;

/** A rectangle on the map, with a positive width and height. */
public record Area(int minX, int minY, int maxX, int maxY) {
  public Area {
    if (minX >= maxX || minY >= maxY) {
      throw new IllegalArgumentException(
          "minX and minY must be less than maxX and maxY, but the area is (%s, %s) to (%s, %s)."
              .formatted(minX, minY, maxX, maxY));
    }
  }

  /** Reads the area from the columns {@code min_x} to {@code max_y} of the current {@code row}. */
  public static Area in(ResultSet row) throws SQLException {
    return new Area(
        row.getInt("min_x"), row.getInt("min_y"), row.getInt("max_x"), row.getInt("max_y"));
  }

  public int width() {
    return maxX - minX;
  }

  public int height() {
    return maxY - minY;
  }

  /** Returns whether no part of {@code other} lies outside this area. */
  public boolean contains(Area other) {
    return minX <= other.minX && minY <= other.minY && other.maxX <= maxX && other.maxY <= maxY;
  }

  /**
   * Returns an area of the same size whose {@code minX} is {@code x} and whose {@code minY} is
   * {@code y}.
   */
  public Area movedTo(int x, int y) {
    return new Area(x, y, x + width(), y + height());
  }

  @Override
  public String toString() {
    return "(%s, %s) to (%s, %s)".formatted(minX, minY, maxX, maxY);
  }
}
