package lockstep.authoring;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A modifiable copy of the fixture course in {@code src/test/course}. */
public record ShopCourse(Path root) {
  public static final String SHOP = "module-01-shop/";
  public static final String SHOP_SOLUTIONS = "solutions/" + SHOP;

  private static final Path SOURCE_DIRECTORY = Path.of("../runner/src/test/course");

  public static ShopCourse copyTo(Path directory) throws IOException {
    Path root = directory.resolve("my course");
    try (Stream<Path> files = Files.walk(SOURCE_DIRECTORY)) {
      for (Path file : files.toList()) {
        Files.copy(file, root.resolve(SOURCE_DIRECTORY.relativize(file)));
      }
    }
    return new ShopCourse(root);
  }

  public void writeFile(String path, String text) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.writeString(root.resolve(path), text);
  }

  public void replaceInFile(String path, String target, String replacement) throws IOException {
    String text = Files.readString(root.resolve(path));
    if (!text.contains(target)) {
      throw new IllegalArgumentException(path + " does not contain " + target);
    }
    writeFile(path, text.replace(target, replacement));
  }
}
