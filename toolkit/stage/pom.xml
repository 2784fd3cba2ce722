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

  <artifactId>lockstep-stage</artifactId>
  <description>The lecture server.</description>

  <properties>
    <lockstep.uncompiledTests>lockstep/stage/browser/**</lockstep.uncompiledTests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>lockstep</groupId>
      <artifactId>lockstep-runner</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>htmx.org</artifactId>
      <version>2.0.8</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <testExcludes>
            <testExclude>${lockstep.uncompiledTests}</testExclude>
          </testExcludes>
        </configuration>
      </plugin>
      <plugin>
        <groupId>gg.jte</groupId>
        <artifactId>jte-maven-plugin</artifactId>
        <configuration>
          <packageName>lockstep.stage.web.jte</packageName>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Playwright is a large download, so only the browser tests depend on it. -->
    <profile>
      <id>integration</id>
      <dependencies>
        <dependency>
          <groupId>com.microsoft.playwright</groupId>
          <artifactId>playwright</artifactId>
          <version>1.60.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <properties>
        <lockstep.uncompiledTests>none</lockstep.uncompiledTests>
      </properties>
    </profile>
  </profiles>
</project>
