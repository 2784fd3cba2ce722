package lockstep.course;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lockstep.io.LockstepException;
import lockstep.io.TextFiles;

/** A table of a TOML file. Its errors name the file, the table and the key. */
public final class TomlTable {
  private final String tablePath;
  private final Map<?, ?> values;

  private TomlTable(String tablePath, Map<?, ?> values) {
    this.tablePath = tablePath;
    this.values = values;
  }

  public static TomlTable read(Path file, String displayName) {
    // Initializing an ObjectMapper would more than double the run time of a short command.
    try (JsonParser parser = new TomlFactory().createParser(TextFiles.read(file))) {
      parser.nextToken();
      return new TomlTable(displayName, (Map<?, ?>) parseValue(parser));
    } catch (JsonProcessingException e) {
      JsonLocation location = e.getLocation();
      String line = location == null ? "" : ", line " + location.getLineNr();
      throw new LockstepException(
          displayName + line + ": this is not valid TOML (" + e.getOriginalMessage() + ").", e);
    } catch (IOException e) {
      throw new LockstepException("Cannot read " + displayName + ": " + e, e);
    }
  }

  List<String> getKeys() {
    return values.keySet().stream().map(String::valueOf).toList();
  }

  boolean hasKey(String key) {
    return values.containsKey(key);
  }

  public void rejectUnknownKeys(String... knownKeys) {
    for (String key : getKeys()) {
      if (!List.of(knownKeys).contains(key)) {
        throw createError(
            "unknown key '" + key + "'. The keys here are " + String.join(", ", knownKeys));
      }
    }
  }

  public String getString(String key) {
    String text = getValue(key, String.class, "a quoted string");
    if (text.isBlank()) {
      throw createError("'" + key + "' is empty");
    }
    return text;
  }

  Optional<String> findString(String key) {
    return hasKey(key) ? Optional.of(getString(key)) : Optional.empty();
  }

  int getInt(String key) {
    return getValue(key, Integer.class, "an integer");
  }

  boolean getBoolean(String key) {
    return hasKey(key) && getValue(key, Boolean.class, "true or false");
  }

  /** Returns an empty list if {@code key} is absent, as do the other list getters. */
  List<String> getStrings(String key) {
    return getList(key, String.class, "an array of quoted strings");
  }

  List<Integer> getInts(String key) {
    return getList(key, Integer.class, "an array of integers");
  }

  public List<TomlTable> getTables(String key) {
    List<TomlTable> tables = new ArrayList<>();
    for (Map<?, ?> table :
        getList(key, Map.class, "an array of tables, written in double brackets")) {
      Object name = table.containsKey("id") ? table.get("id") : tables.size() + 1;
      tables.add(new TomlTable(tablePath + ", " + key + " " + name, table));
    }
    return tables;
  }

  public LockstepException createError(String message) {
    return new LockstepException(tablePath + ": " + message + ".");
  }

  private <T> T getValue(String key, Class<T> type, String expected) {
    Object value = values.get(key);
    if (value == null) {
      throw createError("'" + key + "' is missing");
    }
    return castValue(key, value, type, expected);
  }

  private <T> List<T> getList(String key, Class<T> type, String expected) {
    List<?> items = hasKey(key) ? getValue(key, List.class, expected) : List.of();
    return items.stream().map(item -> castValue(key, item, type, expected)).toList();
  }

  private <T> T castValue(String key, Object value, Class<T> type, String expected) {
    if (!type.isInstance(value)) {
      throw createError("'" + key + "' must be " + expected + ", but is " + value);
    }
    return type.cast(value);
  }

  private static Object parseValue(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, Object> table = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String key = parser.currentName();
          parser.nextToken();
          table.put(key, parseValue(parser));
        }
        yield table;
      }
      case START_ARRAY -> {
        List<Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(parseValue(parser));
        }
        yield items;
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> parser.getText();
    };
  }
}
