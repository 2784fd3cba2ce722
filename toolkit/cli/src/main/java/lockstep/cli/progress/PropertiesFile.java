package lockstep.cli.progress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.OptionalInt;
import java.util.Properties;
import lockstep.io.AtomicFileWriter;
import lockstep.io.FormatVersion;
import lockstep.io.LockstepException;

/** A versioned properties file. It is used instead of JSON because it loads faster. */
final class PropertiesFile {
  private static final String FORMAT_KEY = "format";

  private final Path file;
  private final Properties values = new Properties();

  /**
   * Reads {@code file}. If it does not exist, there are no properties.
   *
   * @throws LockstepException if the file is malformed or has a later format version
   */
  PropertiesFile(Path file) throws IOException {
    this.file = file;
    try (InputStream in = Files.newInputStream(file)) {
      values.load(in);
    } catch (NoSuchFileException notYetWritten) {
      return;
    } catch (IllegalArgumentException e) {
      throw createDamagedFileException("it has a malformed Unicode escape");
    } catch (IOException e) {
      throw new LockstepException("Cannot read " + file + ": " + e, e);
    }
    int format =
        getInt(FORMAT_KEY).orElseThrow(() -> createDamagedFileException("it has no format number"));
    FormatVersion.requireSupported(format, file);
  }

  boolean hasValue(String key, String expected) {
    return expected.equals(values.getProperty(key));
  }

  OptionalInt getInt(String key) {
    String value = values.getProperty(key);
    try {
      return value == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(value));
    } catch (NumberFormatException e) {
      throw createDamagedFileException("%s must be an integer, but is '%s'".formatted(key, value));
    }
  }

  /**
   * Sets a property. The key and the value must be ASCII words: they are saved without escaping.
   */
  PropertiesFile put(String key, Object value) {
    values.setProperty(key, value.toString());
    return this;
  }

  void remove(String key) {
    values.remove(key);
  }

  void save() throws IOException {
    put(FORMAT_KEY, FormatVersion.CURRENT);
    String text =
        values.stringPropertyNames().stream()
            .sorted()
            .map(key -> key + "=" + values.getProperty(key) + "\n")
            .collect(joining());
    AtomicFileWriter.write(file, text.getBytes(UTF_8));
  }

  private LockstepException createDamagedFileException(String reason) {
    return new LockstepException(
        "%s is damaged: %s. Delete it to continue; it contains none of your code."
            .formatted(file, reason));
  }
}
