// Paths as text, for those that another machine wrote. Nothing here looks at the file system.
#pragma once

#include <string>
#include <string_view>

namespace perfkit {

// With "/" for "\", and without ".", repeated slashes, and each ".." that follows a name.
std::string NormalPath(std::string_view path);

// "/usr" and "C:/src" are.
bool IsAbsolutePath(std::string_view path);

// The normal form of `path` as a program that runs in `folder` means it.
std::string PathFrom(std::string_view folder, std::string_view path);

// These take normal paths.
std::string_view FileNameOf(std::string_view path);
std::string_view FolderNameOf(std::string_view path);  // Empty for a bare name.
std::string_view WithoutExtension(std::string_view path);
bool IsInside(std::string_view folder, std::string_view path);
std::string_view RelativeIfInside(std::string_view folder, std::string_view path);

}  // namespace perfkit
