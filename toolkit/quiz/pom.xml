<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>lockstep</groupId>
    <artifactId>lockstep-toolkit</artifactId>
    <version>1.0</version>
  </parent>

  <artifactId>lockstep-quiz</artifactId>
  <description>Generates multiple-choice questions by running the races of exercises.</description>

  <dependencies>
    <dependency>
      <groupId>lockstep</groupId>
      <artifactId>lockstep-runner</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>gg.jte</groupId>
        <artifactId>jte-maven-plugin</artifactId>
        <configuration>
          <packageName>lockstep.quiz.export.jte</packageName>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
