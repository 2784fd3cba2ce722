package lockstep.runner;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import lockstep.course.Course;
import lockstep.course.ModuleSources;

/** A course with one module that declares Hibernate and Spring. Tests supply its sources. */
final class LibraryCourse {
  static final String EXERCISE_PATH = "src/main/java/course/orm/Service.java";
  static final String TEST_PATH = "src/test/java/course/orm/ServiceTest.java";
  static final String TEST_CLASS = "course.orm.ServiceTest";

  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <parent><groupId>lockstep</groupId><artifactId>lockstep</artifactId><version>1.0</version></parent>
        <artifactId>module-01-orm</artifactId>
        <dependencies>
          <dependency><groupId>lockstep</groupId><artifactId>lockstep-support</artifactId></dependency>
          <dependency>
            <groupId>org.hibernate.orm</groupId>
            <artifactId>hibernate-core</artifactId>
            <version>7.2.12.Final</version>
          </dependency>
          <dependency>
            <groupId>org.springframework</groupId>
            <artifactId>spring-orm</artifactId>
            <version>7.0.7</version>
          </dependency>
          <dependency>
            <groupId>org.springframework</groupId>
            <artifactId>spring-context</artifactId>
            <version>7.0.7</version>
          </dependency>
        </dependencies>
      </project>
      """;
  private static final String MANIFEST =
      """
      title = "ORM"
      allowed_api = ["jpa", "spring-transactions", "org.springframework.util.StringUtils#capitalize"]
      [[exercise]]
      id = "1.1"
      title = "Service"
      files = ["%s"]
      test = "%s"
      step = [{ title = "Step", points = 1 }]
      """
          .formatted(EXERCISE_PATH, TEST_CLASS);

  private LibraryCourse() {}

  static Course createIn(Path directory) throws IOException {
    Path root = directory.resolve("my course");
    Path module = Files.createDirectories(root.resolve("module-01-orm"));
    Files.copy(Path.of("../../pom.xml"), root.resolve("pom.xml"));
    Files.writeString(module.resolve("pom.xml"), POM);
    Files.writeString(module.resolve("exercises.toml"), MANIFEST);
    Path starter = module.resolve(".starters").resolve(EXERCISE_PATH);
    Files.createDirectories(starter.getParent());
    Files.writeString(starter, "package course.orm; public class Service {}");
    Path resources = Files.createDirectories(module.resolve("src/main/resources/course/orm"));
    Files.writeString(resources.resolve("schema.sql"), "CREATE TABLE note (id INT PRIMARY KEY);");
    return Course.load(root);
  }

  /** Returns the module with {@code exerciseCode} after the package declaration of its exercise. */
  static ModuleSources createSources(Course course, String exerciseCode) {
    return ModuleSources.readStarters(course.getModule("1"))
        .withSource(EXERCISE_PATH, "package course.orm; " + exerciseCode);
  }
}
