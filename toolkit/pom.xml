<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>lockstep</groupId>
    <artifactId>lockstep</artifactId>
    <version>1.0</version>
  </parent>

  <artifactId>lockstep-toolkit</artifactId>
  <packaging>pom</packaging>

  <!-- What the course modules need. The profiles add the rest of the ./lockstep command. -->
  <modules>
    <module>race</module>
    <module>course</module>
    <module>support</module>
    <module>checks</module>
  </modules>

  <properties>
    <!-- A student's mvn test runs the course's checks and none of the toolkit's tests. -->
    <lockstep.skipTests>true</lockstep.skipTests>
    <maven.test.skip>${lockstep.skipTests}</maven.test.skip>
    <lockstep.reuseForks>true</lockstep.reuseForks>
    <lockstep.unfinishedCode/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>tool</id>
      <modules>
        <module>runner</module>
        <module>stage</module>
        <module>cli</module>
      </modules>
    </profile>
    <!-- Not part of a handout. ./lockstep adds this profile to "tool" in the full repository. -->
    <profile>
      <id>instructor</id>
      <modules>
        <module>authoring</module>
        <module>grader</module>
      </modules>
    </profile>
    <profile>
      <id>solutions</id>
      <modules>
        <module>runner</module>
        <module>authoring</module>
        <module>grader</module>
        <module>stage</module>
        <module>cli</module>
      </modules>
      <properties>
        <lockstep.skipTests>false</lockstep.skipTests>
      </properties>
    </profile>
    <!-- Classes named *IT need other programs, and fail when one is missing. -->
    <profile>
      <id>integration</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <version>3.5.5</version>
            <configuration>
              <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
